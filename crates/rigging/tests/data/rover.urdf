<?xml version="1.0"?>
<!-- A small rover, with the tags that ROS and Gazebo add. -->
<robot name="Rover">
  <material name="orange"><color rgba="1 0.5 0 1"/></material>
  <link name="base_footprint"/>
  <joint name="base" type="fixed">
    <parent link="base_footprint"/><child link="base_link"/><origin xyz="0 0 0.35"/>
  </joint>
  <link name="base_link">
    <inertial><mass value="20"/><inertia ixx="0.4" iyy="1" izz="1.2" ixy="0" ixz="0" iyz="0"/></inertial>
    <visual><geometry><box size="0.7 0.4 0.2"/></geometry><material name="orange"/></visual>
    <collision><geometry><box size="0.7 0.4 0.2"/></geometry></collision>
  </link>
  <link name="battery">
    <inertial><origin rpy="0 0 1.5707963268"/><mass value="5"/><inertia ixx="0.01" iyy="0.02" izz="0.025"/></inertial>
  </link>
  <joint name="battery" type="fixed">
    <parent link="base_link"/><child link="battery"/><origin xyz="-0.3 0 0"/>
  </joint>
  <link name="rocker_left">
    <inertial><mass value="2"/><inertia ixx="0.01" iyy="0.06" izz="0.06"/></inertial>
    <collision><geometry><box size="0.64 0.04 0.05"/></geometry></collision>
  </link>
  <joint name="rocker_left" type="revolute">
    <parent link="base_link"/><child link="rocker_left"/><origin xyz="0 0.23 -0.08"/>
    <axis xyz="0 1 0"/><limit lower="-0.3" upper="0.3" effort="30" velocity="2"/><dynamics damping="0.5"/>
  </joint>
  <link name="knuckle_left"/>
  <joint name="steer_left" type="revolute">
    <parent link="rocker_left"/><child link="knuckle_left"/><origin xyz="0.3 0.09 0"/>
    <axis xyz="0 0 1"/><limit lower="-1.2" upper="1.2" effort="30" velocity="2"/>
  </joint>
  <link name="fl">
    <inertial><mass value="2.5"/><inertia ixx="0.01" iyy="0.01" izz="0.018"/></inertial>
    <visual><geometry><mesh filename="package://rover/meshes/tire.dae"/></geometry></visual>
    <collision><geometry><cylinder radius="0.12" length="0.08"/></geometry></collision>
  </link>
  <joint name="fl" type="continuous">
    <parent link="knuckle_left"/><child link="fl"/><origin xyz="0 0 -0.15" rpy="1.5707963268 0 0"/>
    <axis xyz="0 0 1"/><limit effort="15" velocity="10"/>
  </joint>
  <link name="rl">
    <inertial><mass value="2.5"/><inertia ixx="0.01" iyy="0.01" izz="0.018"/></inertial>
    <visual><geometry><mesh filename="package://rover/meshes/tire.dae"/></geometry></visual>
    <collision><geometry><cylinder radius="0.12" length="0.08"/></geometry></collision>
  </link>
  <joint name="rl" type="continuous">
    <parent link="rocker_left"/><child link="rl"/><origin xyz="-0.3 0.09 -0.15" rpy="1.5707963268 0 0"/>
    <axis xyz="0 0 1"/><limit effort="15" velocity="10"/>
  </joint>
  <link name="rocker_right">
    <inertial><mass value="2"/><inertia ixx="0.01" iyy="0.06" izz="0.06"/></inertial>
    <collision><geometry><box size="0.64 0.04 0.05"/></geometry></collision>
  </link>
  <joint name="rocker_right" type="revolute">
    <parent link="base_link"/><child link="rocker_right"/><origin xyz="0 -0.23 -0.08"/>
    <axis xyz="0 1 0"/><limit lower="-0.3" upper="0.3" effort="30" velocity="2"/><dynamics damping="0.5"/>
    <mimic joint="rocker_left" multiplier="-1"/>
  </joint>
  <link name="knuckle_right"/>
  <joint name="steer_right" type="revolute">
    <parent link="rocker_right"/><child link="knuckle_right"/><origin xyz="0.3 -0.09 0"/>
    <axis xyz="0 0 -1"/><limit lower="-1.2" upper="1.2" effort="30" velocity="2"/>
  </joint>
  <link name="fr">
    <inertial><mass value="2.5"/><inertia ixx="0.01" iyy="0.01" izz="0.018"/></inertial>
    <visual><geometry><mesh filename="package://rover/meshes/tire.dae"/></geometry></visual>
    <collision><geometry><cylinder radius="0.12" length="0.08"/></geometry></collision>
  </link>
  <joint name="fr" type="continuous">
    <parent link="knuckle_right"/><child link="fr"/><origin xyz="0 0 -0.15" rpy="-1.5707963268 0 0"/>
    <axis xyz="0 0 1"/><limit effort="15" velocity="10"/>
  </joint>
  <link name="rr">
    <inertial><mass value="2.5"/><inertia ixx="0.01" iyy="0.01" izz="0.018"/></inertial>
    <visual><geometry><mesh filename="package://rover/meshes/tire.dae"/></geometry></visual>
    <collision><geometry><cylinder radius="0.12" length="0.08"/></geometry></collision>
  </link>
  <joint name="rr" type="continuous">
    <parent link="rocker_right"/><child link="rr"/><origin xyz="-0.3 -0.09 -0.15" rpy="-1.5707963268 0 0"/>
    <axis xyz="0 0 1"/><limit effort="15" velocity="10"/>
  </joint>
  <link name="probe">
    <inertial><mass value="0.3"/><inertia ixx="0.001" iyy="0.001" izz="0.001"/></inertial>
    <visual><geometry><sphere radius="0.03"/></geometry></visual>
  </link>
  <joint name="probe" type="prismatic">
    <parent link="base_link"/><child link="probe"/><origin xyz="0.35 0 0"/>
    <axis xyz="1 0 0"/><limit lower="0.05" upper="0.25" effort="50" velocity="0.1"/>
  </joint>
  <link name="mast">
    <inertial><mass value="0.6"/><inertia ixx="0.005" iyy="0.005" izz="0.001"/></inertial>
    <visual><origin xyz="0 0 0.15"/><geometry><cylinder radius="0.015" length="0.3"/></geometry></visual>
  </link>
  <joint name="pan" type="revolute">
    <parent link="base_link"/><child link="mast"/><origin xyz="0.25 0 0.1"/>
    <axis xyz="0 0 1"/><limit lower="-2" upper="2" effort="30" velocity="2"/>
  </joint>
  <link name="head">
    <inertial><mass value="0.4"/><inertia ixx="0.001" iyy="0.001" izz="0.001"/></inertial>
    <visual><geometry><box size="0.08 0.14 0.06"/></geometry></visual>
  </link>
  <joint name="tilt" type="revolute">
    <parent link="mast"/><child link="head"/><origin xyz="0 0 0.3"/>
    <axis xyz="0 1 0"/><limit lower="-0.5" upper="1" effort="30" velocity="2"/>
  </joint>
  <link name="camera_link"/>
  <joint name="camera" type="fixed">
    <parent link="head"/><child link="camera_link"/><origin xyz="0.05 0 0"/>
  </joint>
  <transmission name="wheels">
    <type>transmission_interface/SimpleTransmission</type>
    <joint name="fl"/><joint name="fr"/>
    <joint name="rl"/><joint name="rr"/>
  </transmission>
  <gazebo reference="head"><material>Gazebo/White</material><sensor:camera name="eye"/></gazebo>
</robot>
